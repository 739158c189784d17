#pragma once

#include "core/agents/AgentConversation.h"
#include "core/draft/DraftWorkspace.h"

namespace systole {

/// The parts of a session that its teammates and attempts use.
struct Lead {
    AgentConversation::Parts agent;
    DraftWorkspace &workspace;
    Locations locations;
    bool interactive = true;
    std::function<std::unique_ptr<Workspace>()> makeWorkspace;
    std::function<QueryConfig()> config;
    std::function<Result<AgentDefinition>(const QString &)> kindNamed;
    std::function<Result<ModelInfo>(const ModelName &)> modelNamed;

    QString teamFolder() const { return agent.sessionFolder + QStringLiteral("/team"); }
    QString folderOf(const QString &name) const { return teamFolder() + u'/' + name; }
    QString transcriptOf(const QString &name) const
    {
        return folderOf(name) + QStringLiteral("/transcript.jsonl");
    }
    /// Returns the paths of a member's draft, which lies over the files that the lead has now.
    Draft::Paths draftOf(const QString &name) const
    {
        return {workspace.root(), folderOf(name) + QStringLiteral("/draft"), {}, workspace.overlay()};
    }
};

} // namespace systole
