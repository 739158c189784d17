#include "core/terminal/UserPrograms.h"

#include <QFile>

#include <pwd.h>

using namespace Qt::StringLiterals;

namespace systole {

ProcessSpec UserPrograms::prepared(ProcessSpec spec)
{
    spec.environment.insert(u"PWD"_s, spec.workingFolder);
    if (!spec.overlay)
        return spec;
    spec.hasReadOnlyGitFolder = true;
    spec.environment.insert(u"SYSTOLE_DRAFT"_s, u"1"_s);
    spec.environment.insert(u"GIT_DISCOVERY_ACROSS_FILESYSTEM"_s, u"1"_s);
    // The user's usual tmux server runs outside the draft, and so would the shells that it opens.
    if (!m_socketFolder)
        m_socketFolder.emplace();
    spec.environment.insert(u"TMUX_TMPDIR"_s, m_socketFolder->path());
    spec.environment.remove(u"TMUX"_s);
    return spec;
}

QString UserPrograms::loginShell()
{
    const passwd *user = ::getpwuid(::getuid());
    return qEnvironmentVariable("SHELL", user ? QFile::decodeName(user->pw_shell) : u"/bin/sh"_s);
}

} // namespace systole
