package dev.sagan.tracking;

import static java.util.Objects.requireNonNullElse;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Appends points. However many keys and points a write has, it is one statement, and now and then a second that tidies. */
@Component
class SeriesWriter {
    // A row with so many stays under the size at which PostgreSQL would compress it.
    private static final int FULL_TAIL_BYTES = 64 * MetricPoint.PACKED_BYTES;

    private static final String SENT_AGAIN =
            "(excluded.points, excluded.last_step, excluded.last_time, excluded.last_value)"
                    + " = (1, old.last_step, old.last_time, old.last_value)";

    // Sorted by key, so that two writers to one run take its rows' locks in the same order.
    // Each array is behind a select: if the planner saw their sizes, it would plan the statement anew for every write.
    private static final String APPEND =
            """
            with run as (
                select id, experiment_id from metric_runs
                where id = cast(? as uuid) and not deleted and cast(? as text) in ('', job_key)
            ), given as (
                select * from unnest((select cast(? as text[])), (select cast(? as bigint[])), (select cast(? as bigint[])),
                                     (select cast(? as bigint[])), (select cast(? as float8[])), (select cast(? as bytea[])))
                    as given (key, first_step, last_step, last_time, last_value, packed)
            ), written as (
                insert into metric_series as old (run_id, key, points, first_step, last_step, last_time, last_value, tail)
                select run.id, key, length(packed) / %1$d, first_step, last_step, last_time, last_value,
                       case when length(packed) < %2$d then packed else '' end
                from run, given
                where (select true from metric_series known where known.run_id = run.id and known.key = given.key)
                   or (select count(*) from metric_series known where known.run_id = (select id from run)) < %3$d
                order by key
                on conflict (run_id, key) do update set
                    points = old.points + case when %4$s then 0 else excluded.points end,
                    tail = case when %4$s then old.tail else old.tail || excluded.tail end,
                    first_step = least(old.first_step, excluded.first_step),
                    last_step = greatest(old.last_step, excluded.last_step),
                    last_time = case when (excluded.last_step, excluded.last_time) >= (old.last_step, old.last_time)
                                     then excluded.last_time else old.last_time end,
                    last_value = case when (excluded.last_step, excluded.last_time) >= (old.last_step, old.last_time)
                                      then excluded.last_value else old.last_value end
                returning id, key, length(tail) as tail_bytes
            ), chunked as (
                insert into metric_chunks (series_id, points)
                select id, packed from written join given using (key) where length(packed) >= %2$d
            )
            select experiment_id, (select count(*) from written), array(select id from written where tail_bytes >= %2$d) from run
            """.formatted(MetricPoint.PACKED_BYTES, FULL_TAIL_BYTES, Pairs.MOST_KEYS, SENT_AGAIN);

    private static final String MOVE_TAILS = """
            with held as (
                select id, tail from metric_series where id = any (cast(? as bigint[])) and tail <> '' order by key for no key update
            ), emptied as (
                update metric_series set tail = '' from held where metric_series.id = held.id
            )
            insert into metric_chunks (series_id, points) select id, tail from held
            """;

    enum Outcome {
        STORED,
        /** There is no such run within reach, or it is deleted. */
        NO_RUN,
        /** The points of the keys that the run already had were stored. */
        TOO_MANY_KEYS
    }

    private record Written(@Nullable UUID experimentId, int keys, List<Long> fullTails) {
        static Written read(ResultSet row, int number) throws SQLException {
            return new Written(row.getObject(1, UUID.class), row.getInt(2), List.of((Long[])
                    row.getArray(3).getArray()));
        }
    }

    // Not jOOQ, which would send each array as text.
    private final JdbcClient db;
    private final MetricNews news;

    SeriesWriter(JdbcClient db, MetricNews news) {
        this.db = db;
        this.news = news;
    }

    /** No list of points may be empty. */
    Outcome append(Reach reach, UUID runId, Map<String, List<MetricPoint>> byKey) {
        List<Map.Entry<String, List<MetricPoint>>> series =
                byKey.entrySet().stream().limit(Pairs.MOST_KEYS).toList();
        List<MetricPoint> latest =
                series.stream().map(one -> latest(one.getValue())).toList();
        Written written = db.sql(APPEND)
                .param(runId)
                .param(requireNonNullElse(reach.jobKey(), ""))
                .param(series.stream().map(Map.Entry::getKey).toArray(String[]::new))
                .param(series.stream()
                        .mapToLong(one -> Collections.min(one.getValue(), MetricPoint.BY_STEP)
                                .step())
                        .toArray())
                .param(latest.stream().mapToLong(MetricPoint::step).toArray())
                .param(latest.stream().mapToLong(MetricPoint::time).toArray())
                .param(latest.stream().mapToDouble(MetricPoint::value).toArray())
                .param(series.stream()
                        .map(one -> MetricPoint.pack(one.getValue()))
                        .toArray(byte[][]::new))
                .query(Written::read)
                .optional()
                .orElse(null);
        if (written == null) {
            return Outcome.NO_RUN;
        }
        if (!written.fullTails().isEmpty()) {
            db.sql(MOVE_TAILS).param(written.fullTails().toArray(Long[]::new)).update();
        }
        news.changed(runId, written.experimentId());
        return written.keys() == byKey.size() ? Outcome.STORED : Outcome.TOO_MANY_KEYS;
    }

    private static MetricPoint latest(List<MetricPoint> points) {
        return Collections.max(points.reversed(), MetricPoint.BY_STEP);
    }
}
