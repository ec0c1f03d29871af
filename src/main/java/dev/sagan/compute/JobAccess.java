package dev.sagan.compute;

import dev.sagan.platform.ServerAddresses;
import dev.sagan.platform.process.Bridge;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.stereotype.Component;

/** Tells a job how to reach the server, if it can. */
@Component
class JobAccess {
    private final ServerAddresses addresses;
    private final JobTokens tokens;
    private final ObjectProvider<JobVariables> contributors;

    JobAccess(ServerAddresses addresses, JobTokens tokens, ObjectProvider<JobVariables> contributors) {
        this.addresses = addresses;
        this.tokens = tokens;
        this.contributors = contributors;
    }

    /** Issues a new token. Empty for a check, and for a job with no way to the server. */
    Map<String, String> grant(Job job) throws IOException {
        Optional<URI> server = job.name().kind() == JobKind.PLANNED ? serverUrl(job) : Optional.empty();
        Map<String, String> variables = new TreeMap<>();
        server.ifPresent(url -> {
            String token = tokens.issue(job);
            contributors.orderedStream().forEach(contributor -> variables.putAll(contributor.of(job, url, token)));
        });
        variables.keySet().removeAll(job.launch().environment().keySet());
        job.launch().secrets().forEach(variables::remove);
        return variables;
    }

    private Optional<URI> serverUrl(Job job) throws IOException {
        if (!job.backend().equals(Backends.LOCAL)) {
            return addresses.publicUrl();
        }
        return job.launch().confined() ? Optional.of(URI.create(Bridge.URL)) : addresses.localUrl();
    }
}
