package dev.sagan.api.http;

import dev.sagan.platform.Refusal;

/** A refusal whose body has one more field than usual, for programs to read. */
public final class RefusalWithField extends Refusal {
    private final String field;
    private final String value;

    public RefusalWithField(Refusal refusal, String field, String value) {
        super(refusal.kind(), refusal.code(), refusal.getMessage());
        this.field = field;
        this.value = value;
    }

    String field() {
        return field;
    }

    String value() {
        return value;
    }
}
