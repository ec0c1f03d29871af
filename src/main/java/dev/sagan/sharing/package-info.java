/** What leaves the owner: what a guest sees of a record, invitations and sending, share links, and published artifacts. */
@ApplicationModule(
        allowedDependencies = {
            "access",
            "experiments",
            "inbox",
            "journal",
            "knowledge",
            "narratives",
            "notifications",
            "plans",
            "platform",
            "projects",
            "results",
            "timeline",
            "todos",
            "writeups"
        })
@NullMarked
package dev.sagan.sharing;

import org.jspecify.annotations.NullMarked;
import org.springframework.modulith.ApplicationModule;
