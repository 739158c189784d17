#include "core/calls/Tool.h"

#include "core/base/Json.h"
#include "core/base/Paths.h"
#include "core/base/Resources.h"

#include <QDir>

using namespace Qt::StringLiterals;

namespace systole {

QString Invocation::label(const WorkspaceView &workspace) const
{
    return subject.isEmpty() && !path.isEmpty()
        ? displayPath(QDir::cleanPath(workspace.absolute(path)), workspace.root())
        : subject;
}

BuiltInTool::BuiltInTool(const QString &name, ToolKind kind)
    : m_name(name)
    , m_kind(kind)
{
}

ToolDefinition BuiltInTool::definition() const
{
    return {m_name, QString::fromUtf8(resourceBytes(u"tools/%1.md"_s.arg(m_name))).trimmed(),
            minified(resourceBytes(u"tools/%1.json"_s.arg(m_name)))};
}

} // namespace systole
