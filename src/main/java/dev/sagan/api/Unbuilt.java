package dev.sagan.api;

import dev.sagan.platform.Refusal;

/** Refuses a field that clients may know from the API's contract, but that has no feature behind it here. */
final class Unbuilt {
    private Unbuilt() {}

    static Refusal refusal(String what) {
        return Refusal.invalid("not_supported", what + " is not supported by this version.");
    }
}
