package dev.sagan.compute.runpod;

import dev.sagan.platform.PrivateFiles;
import dev.sagan.platform.SaganHome;
import dev.sagan.platform.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.crypto.params.Ed25519PrivateKeyParameters;
import org.bouncycastle.crypto.util.OpenSSHPrivateKeyUtil;
import org.bouncycastle.crypto.util.OpenSSHPublicKeyUtil;

/** The two SSH keys that are made for one pod: the one that it proves itself with, and the one that it lets in. */
final class PodKeys {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final String CLIENT = "client-key";
    private static final String HOST = "host-key";

    private final Secrets secrets;
    private final Path folder;

    PodKeys(Secrets secrets, SaganHome home) {
        this.secrets = secrets;
        this.folder = home.root().resolve("pods");
    }

    /** What the pod is given. */
    record ForPod(String hostPrivateKey, String clientPublicKey) {}

    /** What ssh is given. The host goes by the pod's name, as its address may change. */
    record ForSsh(Path identity, Path knownHosts) {}

    /** A create that is repeated gets the same keys, as the first may have made the pod. */
    ForPod make(String name) throws IOException {
        for (String role : List.of(CLIENT, HOST)) {
            if (secrets.find(secret(name, role)).isEmpty()) {
                byte[] key = OpenSSHPrivateKeyUtil.encodePrivateKey(new Ed25519PrivateKeyParameters(RANDOM));
                secrets.put(secret(name, role), Base64.getEncoder().encodeToString(key));
            }
        }
        return new ForPod(stored(name, HOST), publicKey(stored(name, CLIENT)));
    }

    ForSsh files(String name) throws IOException {
        Path own = folder.resolve(name);
        ForSsh files = new ForSsh(own.resolve("identity"), own.resolve("known_hosts"));
        if (!Files.exists(files.knownHosts())) {
            String identity = "-----BEGIN OPENSSH PRIVATE KEY-----\n" + stored(name, CLIENT)
                    + "\n-----END OPENSSH PRIVATE KEY-----\n";
            PrivateFiles.createDirectories(own);
            PrivateFiles.write(files.identity(), identity);
            PrivateFiles.write(files.knownHosts(), name + " " + publicKey(stored(name, HOST)) + "\n");
        }
        return files;
    }

    void forget(String name) throws IOException {
        secrets.delete(secret(name, CLIENT));
        secrets.delete(secret(name, HOST));
        // An orphan's name is whatever the provider says.
        Path own = folder.resolve(name).normalize();
        if (folder.equals(own.getParent())) {
            PrivateFiles.deleteTree(own);
        }
    }

    private String stored(String name, String role) throws IOException {
        return secrets.find(secret(name, role))
                .orElseThrow(
                        () -> new IOException(
                                "Sagan no longer has the SSH keys of pod " + name
                                        + ". Restore the secret key that it was made under, or read the pod through RunPod's console."));
    }

    private static String secret(String name, String role) {
        return "machines/" + name + "/" + role;
    }

    private static String publicKey(String privateKey) throws IOException {
        var key = (Ed25519PrivateKeyParameters)
                OpenSSHPrivateKeyUtil.parsePrivateKeyBlob(Base64.getDecoder().decode(privateKey));
        return "ssh-ed25519 "
                + Base64.getEncoder().encodeToString(OpenSSHPublicKeyUtil.encodePublicKey(key.generatePublicKey()));
    }
}
