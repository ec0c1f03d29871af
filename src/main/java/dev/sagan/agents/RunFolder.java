package dev.sagan.agents;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.process.Supervised;
import dev.sagan.platform.schema.tables.records.AgentRunsRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/**
 * A run's files. The sandbox can write to the clone, the home and the outbox, and cannot see the supervisors' folders.
 *
 * @param resumes which start of the program is meant
 */
record RunFolder(Path root, int resumes) {
    static RunFolder of(SaganHome home, AgentRunsRecord row) {
        return new RunFolder(home.agentRun(row.getId()), row.getResumes());
    }

    Supervised process(Step step) {
        return new Supervised(root.resolve(step == Step.AGENT ? step.code() + "-" + resumes : step.code()));
    }

    /** What the program's earlier starts have left of a time limit. Waits cost nothing. */
    Duration timeLeft(Duration limit) throws IOException {
        Duration left = limit;
        for (int earlier = 0; earlier < resumes; earlier++) {
            left = left.minus(new RunFolder(root, earlier).process(Step.AGENT).timeTaken());
        }
        return left.isNegative() ? Duration.ZERO : left;
    }

    Path gateway(Step step) {
        return root.resolve(step.code() + "-gateway");
    }

    Path cloneFolder() {
        return root.resolve("clone");
    }

    Path home() {
        return root.resolve("home");
    }

    Path outbox() {
        return root.resolve("outbox");
    }

    Path bundle() {
        return outbox().resolve("work.bundle");
    }

    /** The program's own files, which only the agent's step sees. New for each start, so the server never writes where an agent has. */
    Path program() {
        return root.resolve("program-" + resumes);
    }

    /** Raw output and the program's own files are not redacted, so they go even when the clone stays. */
    void delete(boolean keepClone) throws IOException {
        if (!keepClone || !Files.exists(root)) {
            PrivateFiles.deleteTree(root);
            return;
        }
        try (var entries = Files.newDirectoryStream(root, entry -> !entry.equals(cloneFolder()))) {
            for (Path entry : entries) {
                PrivateFiles.deleteTree(entry);
            }
        }
    }
}
