package dev.sagan.deliveries;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.tasks.Tasks;
import dev.sagan.projects.Project;
import dev.sagan.projects.Projects;
import java.util.UUID;
import org.springframework.stereotype.Service;

/** Takes reviewed commits to the project's remote. It is a task of its own, so that no work waits for the network. */
@Service
public class Pushes {
    private final Deliveries deliveries;
    private final Projects projects;
    private final Tasks tasks;

    Pushes(Deliveries deliveries, Projects projects, Tasks tasks) {
        this.deliveries = deliveries;
        this.projects = projects;
        this.tasks = tasks;
    }

    /** If the project names a remote, and the branch changes something. */
    public void startIfWanted(Delivery delivery) {
        String remote = projects.get(delivery.projectId()).settings().remote();
        if (remote != null
                && delivery.branch() != null
                && !delivery.branch().changedFiles().isEmpty()) {
            deliveries.of(delivery.scope().id()).stream()
                    .filter(Delivery::pushFailed)
                    .forEach(earlier -> giveUp(earlier.id()));
            start(delivery, remote);
        }
    }

    /** To the remote that the project names now. */
    public Delivery retry(UUID id) {
        Delivery delivery = deliveries.get(id);
        requireFailed(delivery);
        Project project = projects.get(delivery.projectId());
        String remote = project.settings().remote();
        if (remote == null) {
            throw Refusal.conflict(
                    "remote_required",
                    "Project " + project.slug()
                            + " no longer names a remote. Name one in its settings, or give up the push.");
        }
        return start(delivery, remote);
    }

    public Delivery giveUp(UUID id) {
        return deliveries.update(id, row -> {
            requireFailed(Delivery.of(row));
            row.setPushState(null).setPushError(null);
        });
    }

    private Delivery start(Delivery delivery, String remote) {
        return deliveries.update(delivery.id(), row -> {
            row.setPushState(Delivery.Push.State.PENDING.code())
                    .setPushRemote(remote)
                    .setPushError(null);
            tasks.enqueue(new PushBranch(delivery.id()));
        });
    }

    private static void requireFailed(Delivery delivery) {
        if (!delivery.pushFailed()) {
            throw Refusal.conflict("wrong_status", "No push of this branch has failed.");
        }
    }
}
