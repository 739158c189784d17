#pragma once

#include <QMap>
#include <QStringList>

#include <optional>

namespace systole {

/// Maps a variable's name to its new value, or to std::nullopt if it was unset.
using VariableChanges = QMap<QString, std::optional<QString>>;

/// Says how far a command is trusted, which decides what it may inherit from earlier commands.
enum class CommandTrust {
    None, ///< Nobody has approved the command. It runs on trial or in a draft, or it only reads.
    Sandboxed, ///< The user or one of their rules has approved the command, and it runs in the sandbox.
    Outside
};

/// Carries exported variables from one command to the next. A variable such as LD_PRELOAD or BASH_ENV can
/// load code, so a command cannot pass just any variable to a command that is trusted further.
class ShellVariables
{
public:
    /// `project` is the project's folder.
    explicit ShellVariables(const QString &project)
        : m_project(project)
    {
    }

    /// Returns false if the command `line` certainly exports nothing, so that it need not be watched.
    static bool mayChangeIn(const QString &line);

    void record(const VariableChanges &changes, CommandTrust trust);
    bool isEmpty() const { return std::ranges::all_of(m_changes, &VariableChanges::isEmpty); }

    /// Returns the bash script that sets the variables for a command with this trust.
    QString scriptFor(CommandTrust trust) const;

private:
    bool isSafe(const QString &name, const QString &value) const;

    QString m_project;
    QMap<CommandTrust, VariableChanges> m_changes;
};

/// Returns `text` as one word of a bash script.
QString shellQuoted(QString text);

} // namespace systole
