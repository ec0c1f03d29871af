package dev.sagan.literature.outside;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Json;
import dev.sagan.references.WebAddress;
import java.nio.charset.Charset;
import java.util.Locale;
import org.eclipse.jetty.http.HttpFields;
import org.jspecify.annotations.Nullable;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * An answer, of any status.
 *
 * @param address where it came from, after any redirects
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Fetched(WebAddress address, int status, HttpFields headers, byte[] body) {
    String contentType() {
        return requireNonNullElse(headers.get("Content-Type"), "").toLowerCase(Locale.ROOT);
    }

    @Nullable
    Charset charset() {
        try {
            return MediaType.parseMediaType(contentType()).getCharset();
        } catch (InvalidMediaTypeException e) {
            return null;
        }
    }

    Fetched requireOk() throws FetchFailure {
        if (status != 200) {
            throw FetchFailure.lasting(address.host() + " answered HTTP " + status + ". "
                    + (status == 401 || status == 403
                            ? "It does not let Sagan in."
                            : "Check the address or the query."));
        }
        return this;
    }

    JsonNode json() throws FetchFailure {
        requireOk();
        try {
            JsonNode json = Json.MAPPER.readTree(body());
            if (json.isObject()) {
                return json;
            }
        } catch (JacksonException e) {
            throw unexpected();
        }
        throw unexpected();
    }

    FetchFailure unexpected() {
        return FetchFailure.lasting(address.host() + " answered in a form that Sagan does not know. Try again later.");
    }
}
