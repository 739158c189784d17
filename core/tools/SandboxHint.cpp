#include "core/tools/SandboxHint.h"

#include <QRegularExpression>

using namespace Qt::StringLiterals;

namespace systole {

QString sandboxHint(const QString &output, Confinement confinement, PermissionMode mode)
{
    const auto says = [&output](const QString &symptoms) {
        return output.contains(QRegularExpression(symptoms, QRegularExpression::CaseInsensitiveOption));
    };
    const auto hint = [](const QString &cause, const QString &remedy = u"dangerouslyDisableSandbox"_s) {
        return u"The sandbox may be the cause: %1. If the command needs that, call it again with %2, and the user decides."_s
            .arg(cause, remedy);
    };

    const bool missesTmpFile =
        says(uR"((^|[\s'"])/tmp/[^\n]*no such file|no such file or directory:? '/tmp/)"_s);
    if (confinement == Confinement::Outside)
        return missesTmpFile
            ? u"Outside the sandbox, /tmp is the user's, and lacks what sandboxed commands wrote to theirs."_s
            : QString();
    if (confinement == Confinement::Sandbox
        && says(u"could(n't| not) resolve|failure in name resolution|name or service not known"
                "|EAI_AGAIN|ENOTFOUND|network is unreachable|ENETUNREACH|connection refused|ECONNREFUSED"
                "|(failed|unable) to connect|UnknownHost|NewConnectionError|dial (tcp|udp)"
                "|no matching distribution found"_s))
        return hint(u"it has no network, and reaches only servers that were started in it"_s,
                    u"allowed_domains"_s);
    if (says(u"address family not supported|EAFNOSUPPORT|docker daemon|cannot open display"
             "|connect to (the )?(bus|display)"_s))
        return hint(u"it reaches no Unix socket of the host's"_s);
    if (mode == PermissionMode::Draft && says(u"cross-device link|EXDEV"_s))
        return u"In a draft, rename() fails for a folder that the project already had. `mv` copies it instead."_s;
    if (mode == PermissionMode::Draft && says(u"value too large for defined|EOVERFLOW"_s))
        return u"A draft cannot change a file of another user or group in place. Replace it, or tell the user."_s;
    if (says(u"read-only file system|EROFS|device or resource busy|EBUSY|cross-device link|EXDEV"_s))
        return mode == PermissionMode::Plan
            ? u"In plan mode the project is read-only."_s
            : hint(u"only the project and /tmp can be written, and neither .git nor agents' configuration"_s);
    if (says(u"permission denied|EACCES|operation not permitted|no new privileges|authentication failed"
             "|could not read username|unable to locate credentials|host key verification|E401"
             "|not logged in"_s))
        return hint(u"it hides credentials, and has no sudo"_s)
            + u" It also hides the files that the user's rules deny: leave those alone."_s;
    if (missesTmpFile)
        return u"The sandbox has a /tmp of its own. Use Read for a file in the user's."_s;
    if (says(u"no such process"_s))
        return u"In the sandbox a command sees only its own processes. TaskStop ends a background job."_s;
    return {};
}

} // namespace systole
