package dev.sagan.agents;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.process.Supervised;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A run's files. The sandbox can write to the clone, the home and the outbox, and cannot see the supervisors' folders. */
record RunFolder(Path root) {
    Supervised process(Step step) {
        return new Supervised(root.resolve(step.code()));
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

    /** The program's own files, which only the agent's step sees. */
    Path program() {
        return root.resolve("program");
    }

    /** Raw output and the program's own files are not redacted, so they go even when the clone stays. */
    void delete(boolean keepClone) throws IOException {
        if (!keepClone) {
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
