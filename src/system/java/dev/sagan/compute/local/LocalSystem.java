package dev.sagan.compute.local;

import dev.sagan.compute.BackendContract;
import dev.sagan.compute.Backends;

class LocalSystem extends BackendContract {
    @Override
    protected String backend() {
        return Backends.LOCAL;
    }
}
