package dev.sagan.web.settings;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.compute.BackendSettings;
import dev.sagan.compute.BackendSetup;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The back ends, and the form of one.
 *
 * @param saved the back end that the form changes; null if it adds one
 * @param check what trying it has just shown
 */
public record ComputePage(
        List<BackendSettings> backends,
        BackendSettings.Kind kind,
        @Nullable BackendSettings saved,
        ComputeForm form,
        BackendSetup.@Nullable Check check) {

    public static final List<BackendSettings.Kind> ADDABLE = Stream.of(BackendSettings.Kind.values())
            .filter(kind -> kind != BackendSettings.Kind.LOCAL)
            .toList();

    public static String href(String name) {
        return "/settings/compute/backends/" + name;
    }

    public static String addHref(BackendSettings.Kind kind) {
        return "/settings/compute/new/" + kind.code();
    }

    public String action() {
        return saved == null ? addHref(kind) : href(saved.name());
    }

    /** Those that are shared out, and those that the check found. */
    public String allGpus() {
        return Stream.concat(
                        requireNonNull(saved).config().gpus().stream(), requireNonNull(check).unusedGpus().stream())
                .collect(joining(", "));
    }
}
