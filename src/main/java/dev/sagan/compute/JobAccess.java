package dev.sagan.compute;

import dev.sagan.platform.ServerAddresses;
import dev.sagan.platform.gateway.AllowList;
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
        if (!job.launch().confined()) {
            return addresses.localUrl();
        }
        var allowed = new AllowList(job.launch().allowedHosts());
        return addresses.publicUrl().filter(url -> allowed.hasName(url.getHost(), port(url)));
    }

    private static int port(URI url) {
        int usual = url.getScheme().equals("https") ? 443 : 80;
        return url.getPort() < 0 ? usual : url.getPort();
    }
}
