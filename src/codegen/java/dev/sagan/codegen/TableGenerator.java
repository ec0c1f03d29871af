package dev.sagan.codegen;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.Sha256;
import dev.sagan.platform.postgres.DatabaseAddress;
import dev.sagan.platform.postgres.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.stream.Stream;
import org.flywaydb.core.Flyway;
import org.jooq.Constants;
import org.jooq.codegen.GenerationTool;
import org.jooq.meta.jaxb.Configuration;
import org.jooq.meta.jaxb.Database;
import org.jooq.meta.jaxb.ForcedType;
import org.jooq.meta.jaxb.Generate;
import org.jooq.meta.jaxb.Generator;
import org.jooq.meta.jaxb.Target;
import org.slf4j.LoggerFactory;

/** A build step: runs the migrations on a scratch database, and generates jOOQ's classes from the result. */
public final class TableGenerator {
    private TableGenerator() {}

    public static void main(String[] arguments) throws Exception {
        Path migrations = Path.of(arguments[0]);
        Path output = Path.of(arguments[1]);
        Path stamp = output.resolveSibling("jooq.sha256");
        String fingerprint = fingerprint(migrations, configuration(output));
        if (Files.exists(stamp) && Files.readString(stamp).equals(fingerprint)) {
            return;
        }
        ((Logger) LoggerFactory.getLogger("ROOT")).setLevel(Level.WARN);
        Path scratch = Files.createTempDirectory("sagan-codegen");
        try (EmbeddedPostgres postgres = EmbeddedPostgres.start(scratch);
                Connection connection = postgres.address().connect()) {
            DatabaseAddress address = postgres.address();
            Flyway.configure()
                    .dataSource(address.jdbcUrl(), address.user(), address.password())
                    .locations("filesystem:" + migrations)
                    .load()
                    .migrate();
            GenerationTool tool = new GenerationTool();
            tool.setConnection(connection);
            tool.run(configuration(output));
        } finally {
            PrivateFiles.deleteTree(scratch);
        }
        Files.writeString(stamp, fingerprint);
    }

    private static Configuration configuration(Path output) {
        Database database = new Database()
                .withInputSchema("public")
                .withOutputSchemaToDefault(true)
                .withExcludes("flyway_schema_history")
                .withIncludeRoutines(false)
                .withForcedTypes(new ForcedType()
                        .withName("INSTANT")
                        .withIncludeTypes("(?i:timestamp.*with.time.zone|timestamptz)"));
        Generate generate = new Generate()
                .withImplicitJoinPathsToMany(false)
                .withImplicitJoinPathsToOne(false)
                .withImplicitJoinPathsManyToMany(false)
                .withIndexes(false)
                .withFluentSetters(true);
        Target target =
                new Target().withPackageName("dev.sagan.platform.schema").withDirectory(output.toString());
        return new Configuration()
                .withGenerator(new Generator()
                        .withDatabase(database)
                        .withGenerate(generate)
                        .withTarget(target));
    }

    private static String fingerprint(Path migrations, Configuration configuration) throws IOException {
        StringBuilder all = new StringBuilder(Constants.FULL_VERSION).append(configuration);
        try (Stream<Path> files = Files.list(migrations)) {
            for (Path file : files.sorted().toList()) {
                all.append(Files.readString(file));
            }
        }
        return Sha256.of(all.toString());
    }
}
