package dev.sagan.api.http;

import dev.sagan.platform.Refusal;

/** One field of a body or query is wrong, in a way that no annotation can check. */
final class InvalidField extends Refusal {
    private final transient ErrorBody body;

    InvalidField(ErrorBody body) {
        super(Kind.INVALID, body.error(), body.message());
        this.body = body;
    }

    ErrorBody body() {
        return body;
    }
}
