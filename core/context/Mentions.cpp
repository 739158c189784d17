#include "core/context/Mentions.h"

#include "core/context/FileNote.h"
#include "core/conversation/MentionSyntax.h"
#include "core/conversation/TokenEstimate.h"
#include "core/extensions/InstructionPaths.h"
#include "core/permissions/PermissionChain.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {
namespace {

constexpr qsizetype maxFiles = 10;
constexpr qint64 tokensPerFile = 10'000;

} // namespace

Mentions Mentions::resolve(const QString &prompt, qint64 tokens, const WorkspaceView &workspace,
                           const Policy &policy, bool isFromProject)
{
    Mentions found;
    QStringList seen;
    for (const QRegularExpressionMatch &match : mentionPattern().globalMatch(prompt)) {
        const QString named = workspace.absolute(match.captured(1));
        const QString path = workspace.resolve(named).value_or(QString());
        if (seen.contains(path) || workspace.status(path).kind != FileStatus::Kind::File)
            continue;
        seen.append(path);

        // Permissions are checked because a pasted log can contain an "@" too, and an untrusted symbolic link
        // can point anywhere.
        const bool mayRead =
            evaluate(policy, {u"Read"_s, Action::Kind::Read, QDir::cleanPath(named), path}).outcome
                == Permission::Allow
            && (!isFromProject || projectMayName(policy, path));
        const auto note = mayRead && found.notes.size() < maxFiles
            ? fileNote(u"The user named"_s, path, std::min(tokens, tokensPerFile), workspace)
            : std::nullopt;
        if (note) {
            found.notes.append(*note);
            tokens -= estimateTokens(*note);
        } else {
            found.withheld.append(match.captured(1));
        }
    }
    return found;
}

} // namespace systole
