package dev.sagan.knowledge;

import static dev.sagan.platform.schema.Tables.CLEAN_RESULTS;
import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Texts;
import dev.sagan.projects.Project;
import dev.sagan.projects.ProjectStatus;
import dev.sagan.projects.Projects;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.springframework.stereotype.Component;

/** Picks what a scan compares: the latest held beliefs and accepted results of each project that is not archived. */
@Component
class ScanSubjects {

    /** A busy project must not crowd the others out of the agent's prompt. */
    private static final int MOST_OF_A_KIND_IN_A_PROJECT = 20;

    private static final int MOST = 200;
    private static final int LONGEST_TEXT = 700;

    private final DSLContext db;
    private final Beliefs beliefs;
    private final Projects projects;

    ScanSubjects(DSLContext db, Beliefs beliefs, Projects projects) {
        this.db = db;
        this.beliefs = beliefs;
        this.projects = projects;
    }

    /** Last changed first. */
    List<ScanSubject> read() {
        return projects.all().stream()
                .filter(project -> project.status() != ProjectStatus.ARCHIVED)
                .flatMap(project -> Stream.concat(beliefsOf(project), resultsOf(project)))
                .sorted(Comparator.comparing(Dated::changedAt).reversed())
                .limit(MOST)
                .map(Dated::subject)
                .toList();
    }

    private record Dated(ScanSubject subject, Instant changedAt) {}

    private Stream<Dated> beliefsOf(Project project) {
        return beliefs
                .list(new Beliefs.Filter(BeliefStatus.HELD, project.id()), MOST_OF_A_KIND_IN_A_PROJECT, 0)
                .stream()
                .map(belief -> new Dated(
                        new ScanSubject(
                                belief.marker(),
                                belief.entity(),
                                project.id(),
                                project.title(),
                                "A belief: " + belief.content().standing(),
                                text(
                                        belief.title(),
                                        requireNonNullElse(belief.content().part(BeliefPart.CURRENT_BELIEF), ""))),
                        belief.updatedAt()));
    }

    private Stream<Dated> resultsOf(Project project) {
        return db
                .select(
                        CLEAN_RESULTS.ID,
                        EXPERIMENTS.NUMBER,
                        CLEAN_RESULTS.TITLE,
                        CLEAN_RESULTS.CLAIM,
                        CLEAN_RESULTS.UPDATED_AT)
                .distinctOn(EXPERIMENTS.NUMBER)
                .from(CLEAN_RESULTS)
                .join(EXPERIMENTS)
                .on(EXPERIMENTS.ID.eq(CLEAN_RESULTS.EXPERIMENT_ID))
                .where(EXPERIMENTS.PROJECT_ID.eq(project.id()), AcceptedResults.STANDING)
                .orderBy(EXPERIMENTS.NUMBER.desc(), CLEAN_RESULTS.CREATED_AT.desc())
                .limit(MOST_OF_A_KIND_IN_A_PROJECT)
                .fetch(row -> new Dated(
                        new ScanSubject(
                                "R" + row.value2(),
                                new Entity(EntityKind.CLEAN_RESULT, row.value1()),
                                project.id(),
                                project.title(),
                                "An accepted result",
                                text(row.value3(), row.value4())),
                        row.value5()))
                .stream();
    }

    private static String text(String title, String claim) {
        return Texts.cut((title + "\n" + claim).strip(), LONGEST_TEXT);
    }
}
