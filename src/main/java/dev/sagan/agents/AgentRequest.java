package dev.sagan.agents;

import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One task for one role.
 *
 * @param key asking again with the same key gives the same run
 * @param summary the task in Sagan's own words; users' text belongs in the material
 * @param commit the full id of the commit that the run's private clone starts at
 * @param branch where the run's commits go; without one, whatever it changes is thrown away
 * @param setupCommand run first, in the sandbox, with no way to the model
 * @param readOnlyFolders the folders of the machine that the run may read
 * @param allowedHosts the hosts that the run may reach
 * @param provider the program to run; null leaves the choice to the role and the owner's default
 */
public record AgentRequest(
        String key,
        Role role,
        UUID experimentId,
        UUID projectId,
        String summary,
        List<Material> material,
        String commit,
        @Nullable String branch,
        @Nullable String setupCommand,
        List<String> readOnlyFolders,
        List<String> allowedHosts,
        @Nullable Provider provider) {}
