#include "tests/support/BrokenSandbox.h"

using namespace Qt::StringLiterals;

namespace systole::testing {

BrokenSandbox::BrokenSandbox(const Scratch &scratch)
{
    const QString fake = scratch.write(
        u"../bin/bwrap"_s, "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2\nexit 1\n");
    QFile::setPermissions(fake, QFile::ReadOwner | QFile::ExeOwner);
    qputenv("PATH", QByteArray(QFile::encodeName(scratch.path(u"../bin"_s)) + ':' + m_path));
}

} // namespace systole::testing
