package dev.sagan.compute;

import dev.sagan.platform.tasks.Task;

/** Compares a back end's machines with the ledger, and acts on the difference. It comes round for as long as the back end exists. */
record Reconcile(String backend) implements Task {
    @Override
    public String key() {
        return backend;
    }
}
