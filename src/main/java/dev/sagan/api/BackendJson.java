package dev.sagan.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.sagan.compute.BackendChange;
import dev.sagan.compute.BackendSettings;
import jakarta.validation.constraints.NotNull;
import java.util.List;

/** What the routes for back ends send. They take a {@link BackendChange}. */
public final class BackendJson {
    private BackendJson() {}

    public record NewBackend(
            @NotNull String name,
            BackendSettings.@NotNull Kind kind,
            @JsonUnwrapped BackendChange settings) {}

    public record BackendList(List<BackendSettings> backends) {}

    public record OneBackend(boolean ok, BackendSettings backend) {}
}
