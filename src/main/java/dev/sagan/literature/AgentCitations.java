package dev.sagan.literature;

import static dev.sagan.platform.schema.Tables.AGENT_CITATIONS;
import static java.util.stream.Collectors.joining;

import dev.sagan.agents.AgentAnswered;
import dev.sagan.agents.AgentRuns;
import dev.sagan.platform.Json;
import dev.sagan.platform.database.Changes;
import dev.sagan.platform.tasks.Next;
import dev.sagan.platform.tasks.TaskHandler;
import dev.sagan.references.Mention;
import dev.sagan.references.PaperMentions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Notes the papers that any agent's answer cites, and has them looked up before anybody comes to read it. */
@Component
class AgentCitations implements TaskHandler<AgentAnswered> {
    private static final Logger LOG = LoggerFactory.getLogger(AgentCitations.class);

    private final DSLContext db;
    private final Changes changes;
    private final AgentRuns runs;
    private final CitedPapers cited;

    AgentCitations(DSLContext db, Changes changes, AgentRuns runs, CitedPapers cited) {
        this.db = db;
        this.changes = changes;
        this.runs = runs;
        this.cited = cited;
    }

    @Override
    public Class<AgentAnswered> type() {
        return AgentAnswered.class;
    }

    @Override
    public Next run(AgentAnswered task) {
        List<Mention> mentions = PaperMentions.in(
                texts(runs.answer(task.runId(), JsonNode.class)).collect(joining("\n")));
        if (!mentions.isEmpty()) {
            db.insertInto(AGENT_CITATIONS)
                    .values(task.runId(), Json.toColumn(mentions))
                    .onConflictDoNothing()
                    .execute();
            cited.judged(mentions, Map.of());
            changes.announce(task.runId());
            changes.announce(runs.get(task.runId()).scope().id());
        }
        return Next.DONE;
    }

    @Override
    public void giveUp(AgentAnswered task, Throwable cause) {
        LOG.error("The papers that agent run {} cites could not be read", task.runId(), cause);
    }

    private static Stream<String> texts(JsonNode answer) {
        return answer.isString()
                ? Stream.of(answer.asString())
                : answer.valueStream().flatMap(AgentCitations::texts);
    }
}
