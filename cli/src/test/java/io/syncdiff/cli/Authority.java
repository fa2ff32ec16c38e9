package io.syncdiff.cli;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.bouncycastle.asn1.x500.X500Name;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.openssl.jcajce.JcaPEMWriter;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A certificate authority that writes NAME.pem and NAME.key into a folder, for itself and for those that it signs. */
final class Authority {
    private final Path folder;
    private final String name;
    private final KeyPair keys = newKeys();

    Authority(Path folder, String name) throws GeneralSecurityException, IOException, OperatorCreationException {
        this.folder = folder;
        this.name = name;
        issue(name, keys);
    }

    /** The certificate names the address 127.0.0.1 and no host name. */
    void issue(String subject) throws GeneralSecurityException, IOException, OperatorCreationException {
        issue(subject, newKeys());
    }

    private void issue(String subject, KeyPair its) throws IOException, OperatorCreationException {
        Instant now = Instant.now();
        write(
                subject + ".pem",
                new JcaX509v3CertificateBuilder(
                                new X500Name("CN=" + name),
                                BigInteger.valueOf(System.nanoTime()).abs(),
                                Date.from(now.minus(Duration.ofDays(1))),
                                Date.from(now.plus(Duration.ofDays(1))),
                                new X500Name("CN=" + subject),
                                its.getPublic())
                        .addExtension(Extension.basicConstraints, true, new BasicConstraints(subject.equals(name)))
                        .addExtension(
                                Extension.subjectAlternativeName,
                                false,
                                new GeneralNames(new GeneralName(GeneralName.iPAddress, "127.0.0.1")))
                        .build(new JcaContentSignerBuilder("SHA256withRSA").build(keys.getPrivate())));
        write(subject + ".key", its.getPrivate());
    }

    private void write(String file, Object content) throws IOException {
        try (JcaPEMWriter pem = new JcaPEMWriter(Files.newBufferedWriter(folder.resolve(file)))) {
            pem.writeObject(content);
        }
    }

    private static KeyPair newKeys() throws GeneralSecurityException {
        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(2048);
        return generator.generateKeyPair();
    }
}
