package dev.sagan.cli;

import dev.sagan.api.ExperimentJson.ExperimentDetail;
import dev.sagan.api.TodoJson.TodoDetail;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.io.IOException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** An experiment, as 12 or #12, or a task, as T12. */
record RecordName(boolean isTask, int number) {
    static final class Converter implements ITypeConverter<RecordName> {
        @Override
        public RecordName convert(String text) {
            if (!text.matches("[#Tt]?\\d{1,9}")) {
                throw new TypeConversionException(
                        "\"" + text + "\" names neither an experiment, as 12 does, nor a task, as T12 does");
            }
            return new RecordName(text.matches("[Tt].*"), Integer.parseInt(text.replaceAll("\\D", "")));
        }
    }

    Entity find(ApiClient api) throws IOException, InterruptedException {
        return isTask
                ? new Entity(
                        EntityKind.TODO,
                        api.get(TaskCommand.TODOS + "/by-number/" + number, TodoDetail.class)
                                .todo()
                                .id())
                : Entity.experiment(
                        api.get(ExperimentArgument.EXPERIMENTS + "/by-number/" + number, ExperimentDetail.class)
                                .experiment()
                                .id());
    }

    @Override
    public String toString() {
        return (isTask ? "T" : "") + number;
    }
}
