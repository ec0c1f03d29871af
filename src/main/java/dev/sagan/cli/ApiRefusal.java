package dev.sagan.cli;

import tools.jackson.databind.JsonNode;

/** An error that the server answered with. */
final class ApiRefusal extends RuntimeException {
    private final transient JsonNode body;

    ApiRefusal(JsonNode body) {
        super(body.path("error").asString(""));
        this.body = body;
    }

    String code() {
        return body.path("error").asString("");
    }

    JsonNode body() {
        return body;
    }

    String explanation() {
        return body.path("message").asString("The server refused: " + getMessage());
    }
}
