package _grader;

import java.lang.reflect.*;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.*;

/** A case's values, as the types that a method or a constructor declares. */
final class Arguments {
    static final class Unfit extends Exception {
        Unfit() { super(null, null, false, false); }
    }

    // Where overloads compete, the earlier of these wins.
    private static final List<Class<?>> NEAREST = List.of(
            int.class, Integer.class, String.class, long.class, Long.class, double.class, Double.class);

    final Executable target;
    final Object[] values;
    private int distance;

    private Arguments(Executable target, List<?> given) throws Unfit, ReflectiveOperationException {
        Type[] types = target.getGenericParameterTypes();
        int fixed = types.length - 1;
        if (target.isVarArgs() && given.size() >= fixed
                && !(given.size() == types.length && given.get(fixed) instanceof List)) {
            List<Object> packed = new ArrayList<>(given.subList(0, fixed));
            packed.add(given.subList(fixed, given.size()));
            given = packed;
        }
        if (types.length != given.size() || !target.trySetAccessible()) throw new Unfit();
        this.target = target;
        values = new Object[types.length];
        for (int n = 0; n < types.length; n++) {
            values[n] = convert(given.get(n), types[n]);
            distance += NEAREST.contains(types[n]) ? NEAREST.indexOf(types[n]) : NEAREST.size();
            distance += types[n] == Object.class ? 1 : 0;
        }
    }

    /** For the one of them that these values fit best. */
    static Arguments of(List<? extends Executable> targets, List<?> given) throws Unfit, ReflectiveOperationException {
        Arguments best = null;
        for (Executable target : targets) {
            try {
                Arguments fitted = new Arguments(target, given);
                if (best == null || fitted.distance < best.distance) best = fitted;
            } catch (Unfit other) {
                continue;
            }
        }
        if (best == null) throw new Unfit();
        return best;
    }

    Object make() throws ReflectiveOperationException { return ((Constructor<?>) target).newInstance(values); }

    static Object convert(Object value, Type declared) throws Unfit, ReflectiveOperationException {
        Class<?> type = erased(declared);
        Object made = value;
        if (value == null && !type.isPrimitive()) return null;
        if (value instanceof Map && ((Map<?, ?>) value).containsKey("$set")) {
            return collection((List<?>) ((Map<?, ?>) value).get("$set"), declared, new LinkedHashSet<>());
        }
        if (value instanceof Number) made = number((Number) value, type);
        if (value instanceof String) made = text((String) value, type);
        if (value instanceof List) made = list((List<?>) value, declared);
        if (value instanceof Map) made = map((Map<?, ?>) value, declared);
        boolean fits = type.isPrimitive()
                ? made != null && made.getClass().getSimpleName().toLowerCase().startsWith(type.getName())
                : type.isInstance(made);
        if (!fits) throw new Unfit();
        return made;
    }

    private static Object number(Number value, Class<?> type) {
        if (type == double.class || type == Double.class) return value.doubleValue();
        if (type == float.class || type == Float.class) return value.floatValue();
        if (type == BigDecimal.class) return new BigDecimal(value.toString());
        if (value instanceof Double || type == BigInteger.class) return value;
        int bits = ((BigInteger) value).bitLength();
        if ((type == byte.class || type == Byte.class) && bits < 8) return value.byteValue();
        if ((type == short.class || type == Short.class) && bits < 16) return value.shortValue();
        if (type != long.class && type != Long.class && bits < 32) return value.intValue();
        return bits < 64 ? (Object) value.longValue() : value;
    }

    private static Object text(String value, Class<?> type) {
        if ((type == char.class || type == Character.class) && value.length() == 1) return value.charAt(0);
        if (type == char[].class) return value.toCharArray();
        if (type == StringBuilder.class) return new StringBuilder(value);
        for (Object member : type.isEnum() ? type.getEnumConstants() : new Object[0]) {
            if (((Enum<?>) member).name().equals(value)) return member;
        }
        return value;
    }

    private static Object list(List<?> items, Type declared) throws Unfit, ReflectiveOperationException {
        Class<?> type = erased(declared);
        if (type.isArray()) {
            Type inner = declared instanceof GenericArrayType
                    ? ((GenericArrayType) declared).getGenericComponentType() : type.getComponentType();
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int n = 0; n < items.size(); n++) Array.set(array, n, convert(items.get(n), inner));
            return array;
        }
        if (type.isPrimitive()) throw new Unfit();
        if (!type.getName().startsWith("java")) return of(List.of(type.getDeclaredConstructors()), items).make();
        for (Collection<Object> empty : List.<Collection<Object>>of(new ArrayList<>(), new LinkedList<>(),
                new LinkedHashSet<>(), new TreeSet<>(), new ArrayDeque<>(), new Stack<>(), new PriorityQueue<>())) {
            if (type.isInstance(empty)) return collection(items, declared, empty);
        }
        throw new Unfit();
    }

    private static Object collection(List<?> items, Type declared, Collection<Object> filled)
            throws Unfit, ReflectiveOperationException {
        if (!erased(declared).isInstance(filled)) return list(items, declared);
        for (Object item : items) filled.add(convert(item, argument(declared, 0)));
        return filled;
    }

    private static Object map(Map<?, ?> given, Type declared) throws Unfit, ReflectiveOperationException {
        Map<Object, Object> made = SortedMap.class.isAssignableFrom(erased(declared)) ? new TreeMap<>() : new LinkedHashMap<>();
        List<Object> pairs = new ArrayList<>();
        if (given.containsKey("$dict")) pairs.addAll((List<?>) given.get("$dict"));
        else for (Map.Entry<?, ?> pair : given.entrySet()) pairs.add(Arrays.asList(pair.getKey(), pair.getValue()));
        for (Object pair : pairs) {
            made.put(convert(((List<?>) pair).get(0), argument(declared, 0)), convert(((List<?>) pair).get(1), argument(declared, 1)));
        }
        return made;
    }

    private static Type argument(Type type, int position) {
        Type[] all = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments() : new Type[0];
        return position < all.length ? all[position] : Object.class;
    }

    private static Class<?> erased(Type type) {
        if (type instanceof ParameterizedType) return erased(((ParameterizedType) type).getRawType());
        if (type instanceof TypeVariable) return erased(((TypeVariable<?>) type).getBounds()[0]);
        if (type instanceof WildcardType) return erased(((WildcardType) type).getUpperBounds()[0]);
        if (type instanceof Class) return (Class<?>) type;
        return Array.newInstance(erased(((GenericArrayType) type).getGenericComponentType()), 0).getClass();
    }

    /** The kinds of these values, for a message. */
    static String kinds(List<?> given) {
        StringJoiner kinds = new StringJoiner(", ");
        for (Object value : given) {
            if (value instanceof List) kinds.add("array or list");
            else if (value instanceof Map) kinds.add("map or set");
            else if (value instanceof BigInteger) kinds.add(((BigInteger) value).bitLength() < 32 ? "int" : "long");
            else if (value instanceof String) kinds.add("String");
            else kinds.add(value == null ? "null" : value.getClass().getSimpleName().toLowerCase());
        }
        return kinds.toString();
    }
}
