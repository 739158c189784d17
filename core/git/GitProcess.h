#pragma once

#include "core/base/Result.h"
#include "core/platform/ProcessSpec.h"

#include <functional>

namespace systole {

/// Returns a ProcessSpec that runs git in `folder` as the user would, with hooks, filters and the network.
/// Use it only for what the user has asked git to do.
ProcessSpec userGitProcess(const QString &folder, const QStringList &arguments);

/// Returns a ProcessSpec that runs git in `folder` without hooks, a file system monitor, a pager or the
/// network. Each of these lets a repository's configuration start a program. GitRepository::process() also
/// turns off filters.
ProcessSpec gitProcess(const QString &folder, const QStringList &arguments);

/// Returns the path of the user's own file of this name, which usually lies in ~/.config/git.
QString userGitFile(const QString &name);

/// Adds a git setting to `environment`. The setting overrides every configuration file.
void addGitSetting(QProcessEnvironment &environment, const QString &key, const QString &value);

/// Runs git, blocks until it exits, and returns its output. A failure carries git's error message.
Result<QByteArray> runGit(const ProcessSpec &git, const QByteArray &input = {});

/// Returns the files on which a git command's output depends.
using GitInputs = std::function<QStringList(const QByteArray &output)>;

/// Works like runGit(), but returns cached output for as long as none of the `inputs` has changed. Starting
/// git takes milliseconds, and the same queries are needed before and after every command. Output is only
/// reused for an equal `variant`.
Result<QByteArray> runGitCached(const QString &folder, const QStringList &arguments, const GitInputs &inputs,
                                const QStringList &variant = {});

} // namespace systole
