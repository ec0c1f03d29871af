package dev.sagan.agents.program;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How to call a coding program and read what it prints. Sandbox, supervision and storage are the same for all. */
public interface AgentProgram {
    /**
     * One start of the program.
     *
     * @param program the real file, which is all that the sandbox shows of its installation
     * @param instructions a file with the role's instructions; the task itself comes on standard input
     */
    record Call(
            Path program,
            Path instructions,
            List<String> tools,
            String answerSchema,
            @Nullable String model) {}

    /** The version, if this is how the program answers {@code --version}. */
    Optional<String> version(String printed);

    List<String> command(Call call);

    /** What is added to the sandbox's environment. The program gets no key: it calls the gateway, which adds it. */
    Map<String, String> environment();

    ModelApi api();

    /** What one line of standard output says. No line is an error, whatever it holds. */
    List<Output> read(String line);
}
