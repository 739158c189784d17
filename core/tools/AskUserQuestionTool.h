#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

/// Lets the model ask the user multiple-choice questions.
class AskUserQuestionTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(AskUserQuestionTool)

public:
    AskUserQuestionTool();

    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
