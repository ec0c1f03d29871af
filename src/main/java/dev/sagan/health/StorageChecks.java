package dev.sagan.health;

import dev.sagan.artifacts.StoreKeeper;
import dev.sagan.artifacts.StoreStatus;
import dev.sagan.health.HealthCheck.Grade;
import dev.sagan.health.HealthCheck.Section;
import dev.sagan.platform.DiskRoom;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Texts;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.springframework.stereotype.Component;

@Component
class StorageChecks implements HealthChecks {
    private static final int PATIENCE_SECONDS = 5;

    private final StoreKeeper store;
    private final SaganHome home;

    StorageChecks(StoreKeeper store, SaganHome home) {
        this.store = store;
        this.home = home;
    }

    @Override
    public Section section() {
        return Section.STORAGE;
    }

    @Override
    public List<HealthCheck> check(boolean probe) {
        return List.of(store(), disk());
    }

    HealthCheck disk() {
        DiskRoom room = DiskRoom.at(home.root());
        Grade grade = room.isComfortable() ? Grade.OK : room.isTooLittle() ? Grade.FAILED : Grade.WARNING;
        return new HealthCheck(Section.STORAGE, "Disk", grade, room.describe(), null);
    }

    /** A bucket that hangs must not take the page with it. */
    private HealthCheck store() {
        FutureTask<StoreStatus> asked = new FutureTask<>(store::check);
        Thread.startVirtualThread(asked);
        try {
            StoreStatus status = asked.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (status.problem() != null) {
                return store(Grade.FAILED, status.problem());
            }
            return status.filesToMove() == 0
                    ? store(Grade.OK, "Files are kept in " + status.location())
                    : store(
                            Grade.WARNING,
                            "Keep the home's artifacts folder: " + Texts.count(status.filesToMove(), "file")
                                    + " must still move to " + status.location());
        } catch (TimeoutException | ExecutionException e) {
            return store(
                    Grade.FAILED,
                    "It gave no answer within " + PATIENCE_SECONDS + " s. For the cause, run: sagan doctor");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return store(Grade.UNCHECKED, "The check was interrupted.");
        }
    }

    private static HealthCheck store(Grade grade, String detail) {
        return new HealthCheck(Section.STORAGE, "Store", grade, detail, null);
    }
}
