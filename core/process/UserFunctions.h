#pragma once

#include <QHash>
#include <QStringList>

#include <mutex>

namespace systole {

/// Gives commands the functions that the user's ~/.bashrc defines, such as nvm and conda. That file often
/// holds tokens, so a command gets only the functions that it calls. The class is thread-safe.
class UserFunctions
{
public:
    /// Returns a bash script that defines those of `programs` that are functions, and what they call in turn.
    /// Blocks: the first program that may be a function makes it run ~/.bashrc, outside the sandbox.
    QString scriptFor(const QStringList &programs, const QString &home);

private:
    void load(const QString &home);

    std::once_flag m_loading;
    QHash<QString, QString> m_definitions; ///< Maps a function or a variable to the script that defines it.
};

} // namespace systole
