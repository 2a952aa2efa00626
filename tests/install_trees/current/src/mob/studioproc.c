#error the legacy engine must leave the build
