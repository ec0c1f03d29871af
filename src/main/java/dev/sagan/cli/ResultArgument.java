package dev.sagan.cli;

import dev.sagan.platform.Refusal;
import java.io.IOException;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** The clean result that a command is about. */
final class ResultArgument {
    @Parameters(
            index = "0",
            paramLabel = "RESULT",
            description = "An experiment's number, for its newest result, or a result's id.")
    String result;

    String path(ApiClient api) throws IOException, InterruptedException {
        String id = result;
        if (result.matches("#?\\d{1,9}")) {
            String number = result.replace("#", "");
            JsonNode newest = api.get(ExperimentArgument.EXPERIMENTS + "/by-number/" + number, JsonNode.class)
                    .path("cleanResultId");
            if (!newest.isString()) {
                throw Refusal.notFound("#" + number + " has no result yet.");
            }
            id = newest.asString();
        }
        return "/api/clean-results/" + ApiClient.encode(id);
    }
}
