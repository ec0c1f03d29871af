package dev.sagan.cli;

import dev.sagan.platform.Coded;

/** The outcome of one of the doctor's checks. Unless all is well, the detail gives the fix. */
record Diagnosis(String name, Status status, String detail) {
    enum Status implements Coded {
        OK,
        /** Only something optional is affected. */
        WARNING,
        FAILED
    }

    static Diagnosis ok(String name, String detail) {
        return new Diagnosis(name, Status.OK, detail);
    }

    static Diagnosis warning(String name, String detail) {
        return new Diagnosis(name, Status.WARNING, detail);
    }

    static Diagnosis failed(String name, String detail) {
        return new Diagnosis(name, Status.FAILED, detail);
    }
}
