package dev.sagan.agents.program;

import dev.sagan.agents.Effort;
import dev.sagan.agents.Provider;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How to call a coding program and read what it prints. Sandbox, supervision and storage are the same for all. */
public interface AgentProgram {
    /**
     * A program's files.
     *
     * @param program the native program
     * @param shown all that the sandbox shows: the program, or a folder with it and its helpers
     */
    record Installation(Path program, Path shown) {}

    /**
     * One start of the program. The task comes on its standard input.
     *
     * @param folder the program's own, which no other step of the run can reach
     * @param onSubscription whether the gateway adds a subscription's token, rather than an API key
     * @param sessionId an earlier start's session to go on with, which the program keeps in the run's home
     */
    record Call(
            Path program,
            Path folder,
            String instructions,
            List<String> tools,
            String answerSchema,
            String task,
            @Nullable String model,
            @Nullable Effort effort,
            List<ToolServer> servers,
            boolean onSubscription,
            @Nullable String sessionId) {}

    /**
     * How to make a call. None of it holds the key: the program calls the gateway, which adds it.
     *
     * @param environment what is added to the sandbox's
     * @param files what to write first, in the call's folder
     */
    record Start(List<String> command, Map<String, String> environment, Map<Path, String> files) {}

    Provider provider();

    ModelApi api();

    Subscription subscription();

    /** From the real file behind the path that the owner gave. */
    Installation installation(Path file);

    /** The version, if this is how the program answers {@code --version}. */
    Optional<String> version(String printed);

    Start start(Call call);

    /** What one line of standard output says. No line is an error, whatever it holds. */
    List<Output> read(String line);
}
