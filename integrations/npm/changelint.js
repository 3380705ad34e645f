#!/usr/bin/env node
// Runs the binary of the optional dependency that npm chose for this platform.
"use strict";

const { spawnSync } = require("node:child_process");
const { optionalDependencies } = require("./package.json");

function fail(message) {
  console.error(`error: ${message}`);
  process.exit(2);
}

function findBinary() {
  const platform = `${process.platform}-${process.arch}`;
  const name = `changelint-${platform}`;
  if (!(name in optionalDependencies)) {
    fail(`changelint has no npm package for ${platform}; build it from source with Cargo`);
  }
  try {
    return require.resolve(`${name}/${process.platform === "win32" ? "changelint.exe" : "changelint"}`);
  } catch {
    const isRemote = optionalDependencies[name].includes("://");
    const advice = isRemote ? "set allow-remote=all in .npmrc, and install again" : "install again";
    fail(`the optional dependency ${name}, which holds the binary, is missing; ${advice} with --include=optional`);
  }
}

const { error, signal, status } = spawnSync(findBinary(), process.argv.slice(2), { stdio: "inherit" });
if (error) fail(`cannot run changelint: ${error.message}`);
if (signal) process.kill(process.pid, signal);
// Node ignores some signals, and a run that was killed must not pass.
process.exitCode = status ?? 2;
