package dev.engram.query;

import io.smallrye.config.EnvConfigSource;
import io.smallrye.config.PropertiesConfigSourceLoader;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigBuilderCustomizer;
import io.smallrye.config.SysPropConfigSource;

/**
 * Takes settings only from system properties, the environment and Engram's own jars. Quarkus would also read
 * {@code .env} and {@code config/application.properties} in the working folder, which are some other project's.
 */
public final class OwnSettings implements SmallRyeConfigBuilderCustomizer {
    /** The ranks that these files have by default. */
    private static final int APPLICATION = 250;

    private static final int LIBRARY = 100;

    @Override
    public void configBuilder(SmallRyeConfigBuilder builder) {
        ClassLoader jars = builder.getClassLoader();
        builder.setAddDefaultSources(false)
                .withSources(new SysPropConfigSource(), new EnvConfigSource(System.getenv(), EnvConfigSource.ORDINAL))
                .withSources(PropertiesConfigSourceLoader.inClassPath("application.properties", APPLICATION, jars))
                .withSources(PropertiesConfigSourceLoader.inClassPath(
                        "META-INF/microprofile-config.properties", LIBRARY, jars));
    }

    /** After Quarkus has asked for the default sources. */
    @Override
    public int priority() {
        return Integer.MAX_VALUE;
    }
}
