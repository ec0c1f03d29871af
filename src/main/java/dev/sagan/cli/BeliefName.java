package dev.sagan.cli;

import dev.sagan.api.BeliefJson.BeliefDetail;
import dev.sagan.platform.Refusal;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A belief, as B3 or 3. */
record BeliefName(int number) {

    static final String BELIEFS = "/api/beliefs";

    static final class Converter implements ITypeConverter<BeliefName> {
        @Override
        public BeliefName convert(String text) {
            try {
                return parse(text);
            } catch (Refusal refusal) {
                throw new TypeConversionException(refusal.getMessage());
            }
        }
    }

    static BeliefName parse(String text) {
        if (!text.matches("[Bb]?\\d{1,9}")) {
            throw Refusal.invalid("\"" + text + "\" does not name a belief, as B3 does");
        }
        return new BeliefName(Integer.parseInt(text.replaceAll("\\D", "")));
    }

    static @Nullable UUID idOf(@Nullable BeliefName name, ApiClient api) throws IOException, InterruptedException {
        return name == null ? null : name.fetch(api).belief().id();
    }

    BeliefDetail fetch(ApiClient api) throws IOException, InterruptedException {
        return api.get(BELIEFS + "/by-number/" + number, BeliefDetail.class);
    }
}
