package _grader;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;

/** Reads arguments, and writes values in the forms of model/values.py. */
final class Json {
    private static final int MOST_DEPTH = 200, MOST_ITEMS = 100_000;
    private final String text;
    private int at;

    private Json(String text) { this.text = text; }

    static Object read(String line) { return new Json(line).value(); }

    private char peek() {
        while (", :".indexOf(text.charAt(at)) >= 0) at++;
        return text.charAt(at);
    }

    private Object value() {
        char first = peek();
        if (first == '"') return string();
        if (first == '[') {
            List<Object> items = new ArrayList<>();
            for (at++; peek() != ']';) items.add(value());
            at++;
            return items;
        }
        if (first == '{') {
            Map<Object, Object> pairs = new LinkedHashMap<>();
            for (at++; peek() != '}';) pairs.put(value(), value());
            at++;
            return pairs;
        }
        int start = at;
        while (",]}".indexOf(text.charAt(at)) < 0) at++;
        String word = text.substring(start, at);
        if (word.equals("null")) return null;
        if (word.equals("true") || word.equals("false")) return word.equals("true");
        for (char letter : word.toCharArray()) if (letter == '.' || letter > '9') return Double.valueOf(word);
        return new BigInteger(word);
    }

    private String string() {
        StringBuilder found = new StringBuilder();
        for (at++; text.charAt(at) != '"'; at++) {
            char letter = text.charAt(at);
            char escaped = letter == '\\' ? text.charAt(++at) : 0;
            if (escaped == 'u') {
                letter = (char) Integer.parseInt(text.substring(at + 1, at + 5), 16);
                at += 4;
            } else if (escaped != 0) {
                letter = "\n\r\t\b\f\"\\".charAt("nrtbf\"\\".indexOf(escaped));
            }
            found.append(letter);
        }
        at++;
        return found.toString();
    }

    static String write(Object value) { return write(value, new ArrayList<>()); }

    private static String write(Object value, List<Object> around) {
        if (value == null || value instanceof Boolean) return String.valueOf(value);
        if (value instanceof CharSequence || value instanceof Character) return quote(value.toString());
        if (value instanceof Float) return tagged("float", String.valueOf((double) (Float) value));
        if (value instanceof BigDecimal) return tagged("decimal", quote(value.toString()));
        boolean isLibrary = value.getClass().getName().startsWith("java");
        if (value instanceof Number && isLibrary) return value.toString();
        if (value instanceof Enum) {
            Enum<?> member = (Enum<?>) value;
            return tagged("enum", quote(member.getDeclaringClass().getSimpleName() + "." + member.name()));
        }
        if (value instanceof java.time.LocalDate) return tagged("date", quote(value.toString()));
        if (value instanceof Optional) return write(((Optional<?>) value).orElse(null), around);
        for (int up = 0; up < around.size(); up++) {
            if (around.get(up) == value) return tagged("cycle", String.valueOf(around.size() - up));
        }
        if (around.size() > MOST_DEPTH) return opaque(value);
        around.add(value);
        String written = whole(value, isLibrary, around);
        around.remove(around.size() - 1);
        return written;
    }

    private static String whole(Object value, boolean isLibrary, List<Object> around) {
        StringJoiner items = new StringJoiner(",", "[", "]");
        if (value.getClass().isArray()) {
            for (int n = 0; n < Array.getLength(value); n++) items.add(write(Array.get(value, n), around));
            return items.toString();
        }
        if (value instanceof Collection) {
            if (((Collection<?>) value).size() > MOST_ITEMS) return opaque(value);
            for (Object item : (Collection<?>) value) items.add(write(item, around));
            return value instanceof Set ? tagged("set", items.toString()) : items.toString();
        }
        if (value instanceof Map) {
            for (Map.Entry<?, ?> pair : ((Map<?, ?>) value).entrySet()) {
                items.add("[" + write(pair.getKey(), around) + "," + write(pair.getValue(), around) + "]");
            }
            return tagged("dict", items.toString());
        }
        if (isLibrary || value.getClass().isSynthetic()) return opaque(value);
        StringJoiner fields = new StringJoiner(",", "{", "}");
        for (Field field : fields(value.getClass())) {
            if (Modifier.isStatic(field.getModifiers())) continue;
            try {
                fields.add(quote(field.getName()) + ":" + write(field.get(value), around));
            } catch (IllegalAccessException error) {
                return opaque(value);
            }
        }
        return "{\"$object\":" + quote(value.getClass().getSimpleName()) + ",\"fields\":" + fields + "}";
    }

    /** Its own and those that it inherits, private or not. */
    static List<Field> fields(Class<?> type) {
        List<Field> found = new ArrayList<>();
        for (; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!field.isSynthetic() && field.trySetAccessible()) found.add(field);
            }
        }
        return found;
    }

    private static String opaque(Object value) { return tagged("opaque", quote(value.getClass().getSimpleName())); }

    private static String tagged(String tag, String content) { return "{\"$" + tag + "\":" + content + "}"; }

    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (char letter : text.toCharArray()) {
            if (letter >= ' ' && letter < 127 && letter != '"' && letter != '\\') quoted.append(letter);
            else quoted.append("\\u").append(Integer.toHexString(0x10000 + letter).substring(1));
        }
        return quoted.append('"').toString();
    }
}
