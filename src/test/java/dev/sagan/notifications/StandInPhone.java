package dev.sagan.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.platform.Json;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Arrays;
import java.util.Base64;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;

/** The receiving end of RFC 8291 and RFC 8292, written with the JDK alone, so that it shares no code with the sender. */
final class StandInPhone {
    private static final int POINT_BYTES = 65;

    private final KeyPair keys;
    private final byte[] auth = "sixteen bytes ok".getBytes(UTF_8);

    StandInPhone() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
        generator.initialize(new ECGenParameterSpec("secp256r1"));
        keys = generator.generateKeyPair();
    }

    Map<String, Object> subscription(String endpoint) {
        Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
        return Map.of(
                "endpoint",
                endpoint,
                "name",
                "A phone",
                "keys",
                Map.of("p256dh", base64.encodeToString(point()), "auth", base64.encodeToString(auth)));
    }

    JsonNode decrypt(StandInReceiver.Post push) throws GeneralSecurityException {
        assertThat(push.headers().getFirst("Content-Encoding")).isEqualTo("aes128gcm");
        assertThat(push.body()).hasSizeLessThanOrEqualTo(4096);
        byte[] salt = Arrays.copyOf(push.body(), 16);
        byte[] sender = Arrays.copyOfRange(push.body(), 21, 21 + POINT_BYTES);
        KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
        agreement.init(keys.getPrivate());
        agreement.doPhase(publicKey(sender), true);
        byte[] info = ByteBuffer.allocate(14 + 2 * POINT_BYTES)
                .put("WebPush: info\0".getBytes(UTF_8))
                .put(point())
                .put(sender)
                .array();
        byte[] secret = hkdf(auth, agreement.generateSecret(), info, 32);
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(
                Cipher.DECRYPT_MODE,
                new SecretKeySpec(hkdf(salt, secret, "Content-Encoding: aes128gcm\0".getBytes(UTF_8), 16), "AES"),
                new GCMParameterSpec(128, hkdf(salt, secret, "Content-Encoding: nonce\0".getBytes(UTF_8), 12)));
        String padded = new String(
                cipher.doFinal(Arrays.copyOfRange(push.body(), 21 + POINT_BYTES, push.body().length)), UTF_8);
        return Json.MAPPER.readTree(padded.substring(0, padded.lastIndexOf('\2')));
    }

    /** The claims, once their signature has been checked against the key that the browser subscribed with. */
    JsonNode vapidClaims(StandInReceiver.Post push, String serverKey) throws GeneralSecurityException {
        Matcher header = Pattern.compile("vapid t=([^.]+\\.([^.]+))\\.([^,]+), ?k=(.+)")
                .matcher(push.headers().getFirst("Authorization"));
        assertThat(header.matches()).isTrue();
        assertThat(header.group(4)).isEqualTo(serverKey);
        Base64.Decoder base64 = Base64.getUrlDecoder();
        Signature signature = Signature.getInstance("SHA256withECDSAinP1363Format");
        signature.initVerify(publicKey(base64.decode(serverKey)));
        signature.update(header.group(1).getBytes(UTF_8));
        assertThat(signature.verify(base64.decode(header.group(3)))).isTrue();
        return Json.MAPPER.readTree(base64.decode(header.group(2)));
    }

    private byte[] point() {
        byte[] encoded = keys.getPublic().getEncoded();
        return Arrays.copyOfRange(encoded, encoded.length - POINT_BYTES, encoded.length);
    }

    private PublicKey publicKey(byte[] point) throws GeneralSecurityException {
        byte[] encoded = keys.getPublic().getEncoded();
        System.arraycopy(point, 0, encoded, encoded.length - POINT_BYTES, POINT_BYTES);
        return KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(encoded));
    }

    private static byte[] hkdf(byte[] salt, byte[] secret, byte[] info, int length) throws GeneralSecurityException {
        Mac mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(salt, "HmacSHA256"));
        mac.init(new SecretKeySpec(mac.doFinal(secret), "HmacSHA256"));
        mac.update(info);
        return Arrays.copyOf(mac.doFinal(new byte[] {1}), length);
    }
}
