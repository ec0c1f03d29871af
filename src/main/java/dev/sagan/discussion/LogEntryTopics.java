package dev.sagan.discussion;

import dev.sagan.journal.DailyLog;
import dev.sagan.journal.LogEntry;
import dev.sagan.timeline.EntityKind;
import java.util.UUID;
import org.springframework.stereotype.Component;

@Component
class LogEntryTopics implements TopicSource {
    private final DailyLog log;

    LogEntryTopics(DailyLog log) {
        this.log = log;
    }

    @Override
    public EntityKind kind() {
        return EntityKind.DAILY_LOG_ENTRY;
    }

    @Override
    public Topic topic(UUID id) {
        LogEntry entry = log.get(id);
        return new Topic(entry.entity(), entry.title(), entry.href(), entry.bodyMd(), "", null);
    }
}
