package dev.sagan.sharing;

import dev.sagan.platform.Redactor;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Secrets;
import dev.sagan.projects.Projects;
import java.util.Comparator;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Keeps secrets, and the folders of this machine, out of what others read. */
@Component
public class Discretion {
    private final Secrets secrets;
    private final SaganHome home;
    private final Projects projects;

    Discretion(Secrets secrets, SaganHome home, Projects projects) {
        this.secrets = secrets;
        this.home = home;
        this.projects = projects;
    }

    /** Knows the secrets and projects that there are now. */
    public UnaryOperator<String> filter() {
        Redactor redactor = secrets.redactor();
        Pattern folders = Pattern.compile(Stream.concat(
                        Stream.of(home.root().toString(), System.getProperty("user.home")),
                        projects.all().stream()
                                .map(project -> project.settings().repository()))
                .filter(path -> path != null && path.length() > 1)
                .sorted(Comparator.comparingInt(String::length).reversed())
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?<![\\w.])(?:", ")(?![\\w-])")));
        return text -> folders.matcher(redactor.redact(text)).replaceAll("…");
    }
}
