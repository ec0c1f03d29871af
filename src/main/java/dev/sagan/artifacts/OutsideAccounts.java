package dev.sagan.artifacts;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.projects.NamedSecrets;
import java.net.URI;
import java.util.UUID;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/** The S3 server and the Hub that plans name, as a project may use them. */
@Component
public class OutsideAccounts {
    private final NamedSecrets secrets;
    private final Environment environment;

    OutsideAccounts(NamedSecrets secrets, Environment environment) {
        this.secrets = secrets;
        this.environment = environment;
    }

    public URI s3Address() {
        return address("SAGAN_S3_ENDPOINT", "");
    }

    public URI hubAddress() {
        return address("SAGAN_HUB_URL", "https://huggingface.co");
    }

    public BucketClient s3(UUID projectId) {
        return new BucketClient(
                s3Address(),
                setting("SAGAN_S3_REGION", "us-east-1"),
                secrets.require("AWS_ACCESS_KEY_ID", projectId),
                secrets.require("AWS_SECRET_ACCESS_KEY", projectId),
                secrets.find("AWS_SESSION_TOKEN", projectId).orElse(null));
    }

    public HubClient hub(UUID projectId) {
        return new HubClient(hubAddress(), secrets.find("HF_TOKEN", projectId).orElse(null));
    }

    HubClient hubToWrite(UUID projectId) {
        return new HubClient(hubAddress(), secrets.require("HF_TOKEN", projectId));
    }

    private URI address(String variable, String otherwise) {
        String text = setting(variable, otherwise).replaceFirst("/+$", "");
        if (!text.matches("https?://[A-Za-z0-9.-]+(:\\d{1,5})?(/[\\w./-]*)?")) {
            throw Refusal.invalid(
                    "the server needs an http or https address in " + variable + ". Set it, and restart the server.");
        }
        return URI.create(text);
    }

    private String setting(String variable, String otherwise) {
        return requireNonNullElse(Texts.blankToNull(environment.getProperty(variable)), otherwise);
    }
}
