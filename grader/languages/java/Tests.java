package _grader;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs JUnit tests, and reports as languages/suite_runs.py expects. Its input is the seal, the
 * package, and a test on each line. Each gets its classes anew, so that nothing static survives.
 */
public final class Tests implements TestExecutionListener {
    private static final int MOST_PRINTED = 4000;
    private Throwable failure;
    private int passed;

    public static void main(String[] unused) throws Exception {
        String[] lines = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).split("\n");
        String seal = lines[0], prefix = lines[1].isEmpty() ? "" : lines[1] + ".";
        Replies replies = new Replies();
        Launcher launcher = LauncherFactory.create();
        for (int n = 2; n < lines.length; n++) {
            String[] parts = lines[n].split("::");
            replies.send(seal + "{\"started\":" + Json.quote(lines[n]) + "}");
            long start = System.nanoTime();
            String failure = new Tests().run(launcher, prefix + parts[1], parts[2].split(" ")[0]);
            double seconds = (System.nanoTime() - start) / 1e9;
            replies.send(seal + "{\"ended\":" + Json.quote(lines[n]) + ",\"seconds\":" + seconds + ",\"failure\":" + failure + "}");
        }
        Runtime.getRuntime().halt(0);
    }

    private String run(Launcher launcher, String owner, String name) throws Exception {
        ByteArrayOutputStream printed = new ByteArrayOutputStream() {
            @Override public void write(byte[] data, int start, int length) {
                if (size() < MOST_PRINTED) super.write(data, start, Math.min(length, MOST_PRINTED));
            }
        };
        System.setOut(new PrintStream(printed, true, "UTF-8"));
        System.setIn(java.io.InputStream.nullInputStream());
        URL[] classes = {new File("_classes").toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(classes, Tests.class.getClassLoader())) {
            Thread.currentThread().setContextClassLoader(loader);
            Class<?> type = loader.loadClass(owner);
            LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
            for (Method method : type.getDeclaredMethods()) {
                if (method.getName().equals(name)) request.selectors(DiscoverySelectors.selectMethod(type, method));
            }
            launcher.execute(request.build(), this);
        } catch (Throwable error) {
            failure = error;
        }
        if (failure == null && passed > 0) return "null";
        String why = failure == null ? Replies.refusal("skipped", "") : Replies.describe(failure);
        return "{" + why + ",\"printed\":" + Json.quote(printed.toString("UTF-8")) + "}";
    }

    @Override public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) passed += test.isTest() ? 1 : 0;
        else if (failure == null) failure = result.getThrowable().orElse(new AssertionError());
    }
}
