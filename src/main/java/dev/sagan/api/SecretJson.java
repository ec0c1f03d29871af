package dev.sagan.api;

import dev.sagan.projects.NamedSecret;
import jakarta.validation.constraints.NotNull;
import java.util.List;

/** What the routes for secrets take and send. No reply holds a value. */
public final class SecretJson {
    private SecretJson() {}

    public record SecretValue(@NotNull String value) {
        @Override
        public String toString() {
            return "SecretValue[hidden]";
        }
    }

    public record OneSecret(NamedSecret secret) {}

    public record SecretList(List<NamedSecret> secrets) {}
}
