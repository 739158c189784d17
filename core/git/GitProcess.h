#pragma once

#include "core/base/Result.h"
#include "core/platform/ProcessSpec.h"

#include <functional>

namespace systole {

/// Returns how to run git in `folder` without hooks, a file system monitor, a pager or the network, which are
/// ways for a repository's configuration to start a program. GitRepository::process() also turns off filters.
ProcessSpec gitProcess(const QString &folder, const QStringList &arguments);

/// Adds a setting that overrides every configuration file to git's environment.
void addGitSetting(QProcessEnvironment &environment, const QString &key, const QString &value);

/// Runs git and returns its output. Blocks. A failure carries git's own words.
Result<QByteArray> runGit(const ProcessSpec &git, const QByteArray &input = {});

/// Names the files that an answer of git's depends on.
using GitInputs = std::function<QStringList(const QByteArray &output)>;

/// Like runGit(), but repeats an earlier answer for as long as none of its input files has changed. To start
/// git takes milliseconds, and the same facts are needed around every command.
Result<QByteArray> runGitCached(const QString &folder, const QStringList &arguments, const GitInputs &inputs);

} // namespace systole
