package dev.sagan.compute.backend;

import dev.sagan.compute.BackendSettings;

/** Makes the back ends of one kind that make a machine for each job. Each kind is one bean. */
public interface ProviderFactory {
    BackendSettings.Kind kind();

    /** Cheap: it is called for every look at a job. */
    MachineProvider open(BackendSettings settings);
}
