package dev.sagan.cli;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A command for scripts, which prints the server's reply as it is, or its error body on standard error. Values are
 * passed on as typed, so that the server is the one judge of them.
 */
abstract class ScriptCommand extends Subcommand {
    abstract JsonNode request() throws IOException, InterruptedException;

    @Override
    final void run() throws IOException, InterruptedException {
        try {
            output().reply(request());
        } catch (ApiRefusal refusal) {
            output().progress(refusal.body().toString());
            output().result(refusal.body(), List.of());
            exitWithFailure();
        }
    }

    /** Options that were not given are left out of the body. */
    final JsonNode send(String method, String path, ObjectNode body) throws IOException, InterruptedException {
        return api().call(method, path, withoutNulls(body), JsonNode.class);
    }

    static ObjectNode withoutNulls(ObjectNode object) {
        object.properties().removeIf(property -> property.getValue().isNull());
        return object;
    }

    /** "plan-pending" is read as "plan_pending". */
    static @Nullable String code(@Nullable String typed) {
        return typed == null ? null : typed.replace('-', '_');
    }
}
