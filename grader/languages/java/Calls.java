package _grader;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.*;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.*;

/**
 * Replies to calls as inside/python_replies.py does. Its file names the function, says whether
 * arguments are told afterwards, lists the classes, and then has one call on each line.
 */
public final class Calls {
    private final List<Executable> targets = new ArrayList<>();
    private final Set<String> defined = new TreeSet<>();
    private final String function;
    private final boolean inPlace;
    private Object kept;

    private Calls(String function, boolean inPlace, String[] classes) throws ClassNotFoundException {
        this.function = function;
        this.inPlace = inPlace;
        for (String name : classes) {
            Class<?> type;
            try {
                type = Class.forName(name, false, Calls.class.getClassLoader());
            } catch (ClassNotFoundException | LinkageError absent) {
                continue;
            }
            if (!targets.isEmpty()) break;
            boolean isMade = type.getSimpleName().equals(function);
            if (isMade) targets.addAll(List.of(type.getDeclaredConstructors()));
            defined.add(type.getSimpleName());
            for (Method method : type.getDeclaredMethods()) {
                if (method.isSynthetic() || Modifier.isAbstract(method.getModifiers())) continue;
                String known = (function.contains(".") ? type.getSimpleName() + "." : "") + method.getName();
                if (known.equals(function) && !isMade) targets.add(method);
                defined.add(known);
            }
        }
    }

    public static void main(String[] unused) throws Exception {
        String[] lines = Files.readString(Paths.get("_calls.txt")).split("\n");
        Replies replies = new Replies();
        Calls calls = new Calls(lines[0], Boolean.parseBoolean(lines[1]), lines[2].split(" "));
        String divider = System.getenv("GRADER_DIVIDER");
        PrintStream out = System.out;
        if (divider == null) System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        boolean isMissing = calls.targets.isEmpty();
        replies.send(isMissing ? "{\"defined\":" + Json.write(calls.defined.toArray()) + ",\"error\":null}" : "{}");
        for (int n = 3; n < lines.length && !isMissing; n++) {
            if (divider != null) out.print(divider);
            String reply;
            try {
                reply = calls.answer(Json.read(lines[n]));
            } catch (Throwable error) {
                reply = "{" + Replies.describe(error) + "}";
            }
            System.out.flush();
            replies.send(reply);
        }
        Runtime.getRuntime().halt(0);
    }

    private String answer(Object line) throws ReflectiveOperationException {
        Map<?, ?> step = line instanceof Map ? (Map<?, ?>) line : Map.of("args", line);
        List<?> given = (List<?>) step.get("args");
        String name = (String) step.get(step.containsKey("attribute") ? "attribute" : "method");
        try {
            if (step.containsKey("attribute")) return attribute(name, step);
            List<? extends Executable> found = name == null ? targets : methods(name);
            if (found.isEmpty()) return "{" + Replies.refusal("missing", name + " " + String.join(" ", defined)) + "}";
            Arguments arguments = Arguments.of(found, given);
            Object value = invoke(arguments, name == null ? null : kept);
            if (step.containsKey("keep")) {
                kept = value;
                value = null;
            }
            StringJoiner reply = new StringJoiner(",", "[", "]").add(Json.write(value));
            for (int n = 0; inPlace && n < arguments.values.length; n++) {
                Object after = arguments.values[n];
                boolean wasText = after instanceof char[] && given.get(n) instanceof String;
                reply.add(Json.write(wasText ? new String((char[]) after) : after));
            }
            return reply.toString();
        } catch (Arguments.Unfit unfit) {
            return "{" + Replies.refusal("unfit", (name == null ? function : name) + " " + Arguments.kinds(given)) + "}";
        }
    }

    /** A method that is not static gets a new object, if no step has made one. */
    private static Object invoke(Arguments arguments, Object on) throws ReflectiveOperationException, Arguments.Unfit {
        if (arguments.target instanceof Constructor) return arguments.make();
        Method method = (Method) arguments.target;
        if (on == null && !Modifier.isStatic(method.getModifiers())) {
            on = Arguments.of(List.of(method.getDeclaringClass().getDeclaredConstructors()), List.of()).make();
        }
        return method.invoke(on, arguments.values);
    }

    private List<Method> methods(String name) {
        List<Method> all = new ArrayList<>(List.of(kept.getClass().getMethods())), found = new ArrayList<>();
        for (Class<?> type = kept.getClass(); type != Object.class; type = type.getSuperclass()) {
            all.addAll(List.of(type.getDeclaredMethods()));
        }
        defined.clear();
        for (Method method : all) {
            if (method.getName().equals(name) && !method.isBridge()) found.add(method);
            if (method.getDeclaringClass() != Object.class) defined.add(method.getName());
        }
        return found;
    }

    private String attribute(String name, Map<?, ?> step) throws ReflectiveOperationException, Arguments.Unfit {
        for (Field field : Json.fields(kept.getClass())) {
            if (!field.getName().equals(name)) continue;
            if (!step.containsKey("set")) return "[" + Json.write(field.get(kept)) + "]";
            field.set(kept, Arguments.convert(step.get("set"), field.getGenericType()));
            return "[null]";
        }
        throw new NoSuchFieldException(name);
    }
}
