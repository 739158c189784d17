#pragma once

#include "core/assist/SmallModel.h"
#include "core/calls/ToolEnvironment.h"
#include "core/extensions/Skill.h"
#include "core/loop/FinalAnswer.h"
#include "core/protocol/Event.h"

namespace systole {

/// Has the small model propose an edit to a skill after the user has corrected work that the skill guided.
/// The proposal is shown as a review between turns, in every mode, and is written only if the user accepts
/// it.
class SkillImprover : public QObject
{
    Q_OBJECT

public:
    struct Parts {
        SmallModel &model;
        Workspace &project;
        ToolEnvironment tools;
    };

    explicit SkillImprover(const Parts &parts);

    void noteUse(const Skill &skill);
    /// Takes each of the events of the session's conversation.
    void observe(const EventData &event);

signals:
    void warned(const QString &text);

private:
    void noteMessage(const Message &message);
    void askModel();
    void offer();
    void apply(const Decision &decision);

    Parts m_parts;
    std::optional<Skill> m_skillOfTurn;
    std::optional<Skill> m_skillBefore; ///< The skill that guided the turn before this one.
    FinalAnswer m_answer;
    QString m_answerBefore;
    QStringList m_remarks; ///< What the user has said since the skill's work could be seen.
    std::optional<std::pair<QString, FileChange>> m_proposal; ///< The skill's name, and the change to it.
    QString m_questionId;
    bool m_isInTurn = false;
};

} // namespace systole
