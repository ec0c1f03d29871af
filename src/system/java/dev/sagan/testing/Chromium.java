package dev.sagan.testing;

import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** One Chromium for all the tests of this JVM, since starting it takes seconds. Each test gets a context of its own. */
final class Chromium {
    private static final List<String> FLAGS = List.of(
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
            "--disable-quic",
            "--disable-gpu",
            "--no-first-run");

    private static com.microsoft.playwright.Browser shared;

    private Chromium() {}

    /** It ends when the JVM does, which closes the pipe to Playwright's driver. */
    static synchronized com.microsoft.playwright.Browser shared() {
        if (shared == null || !shared.isConnected()) {
            var options =
                    new BrowserType.LaunchOptions().setExecutablePath(program()).setArgs(FLAGS);
            shared = Playwright.create().chromium().launch(options);
        }
        return shared;
    }

    private static Path program() {
        String named = System.getenv("CHROMIUM");
        Stream<Path> candidates = named != null
                ? Stream.of(Path.of(named))
                : Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .flatMap(folder -> Stream.of("chromium", "chromium-browser", "google-chrome")
                                .map(name -> Path.of(folder, name)));
        return candidates
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(
                        () -> new AssertionError("Chromium is missing. Put it on PATH, or set CHROMIUM to its path."));
    }
}
