package _grader;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;

/** The way back to the grader. */
final class Replies {
    private static final int MOST_FRAMES = 60, MOST_MESSAGE = 5000;
    private final OutputStream out;

    Replies() throws IOException, ReflectiveOperationException {
        String path = System.getenv("GRADER_REPLIES");
        if (path != null) {
            out = new FileOutputStream(path, true);
            return;
        }
        Constructor<FileDescriptor> numbered = FileDescriptor.class.getDeclaredConstructor(int.class);
        numbered.setAccessible(true);
        out = new FileOutputStream(numbered.newInstance(3));
    }

    void send(String line) throws IOException { out.write((line + "\n").getBytes(StandardCharsets.UTF_8)); }

    /** The keys of an exception's reply, without their braces. */
    static String describe(Throwable error) {
        while (error.getCause() != null
                && (error instanceof InvocationTargetException || error instanceof ExceptionInInitializerError)) {
            error = error.getCause();
        }
        StringJoiner bases = new StringJoiner(",", "[", "]"), frames = new StringJoiner(",", "[", "]");
        for (Class<?> type = error.getClass(); type != null; type = type.getSuperclass()) {
            bases.add(Json.quote(type.getSimpleName()));
        }
        boolean inScanner = false;
        int count = 0;
        for (StackTraceElement frame : error.getStackTrace()) {
            inScanner |= frame.getClassName().equals("java.util.Scanner");
            boolean isLibrary = frame.getModuleName() != null || frame.getClassName().startsWith("org.junit");
            if (isLibrary || frame.getClassName().startsWith("_grader") || ++count > MOST_FRAMES) continue;
            frames.add(Json.write(new Object[] {frame.getFileName(), frame.getLineNumber(), frame.getMethodName()}));
        }
        String message = error.getMessage() == null ? "" : error.getMessage();
        return "\"raised\":" + Json.quote(error.getClass().getSimpleName())
                + ",\"message\":" + Json.quote(message.substring(0, Math.min(message.length(), MOST_MESSAGE)))
                + ",\"bases\":" + bases + ",\"frames\":" + frames + ",\"in_scanner\":" + inScanner;
    }

    /** The same, for something that is no exception of the program's. */
    static String refusal(String kind, String message) {
        return "\"raised\":\"$" + kind + "\",\"message\":" + Json.quote(message) + ",\"bases\":[]";
    }
}
