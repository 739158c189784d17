#pragma once

#include "core/calls/Tool.h"

#include <QCoreApplication>

namespace systole {

/// Shows the model the numbered lines of a text file, an image, a notebook's cells or a PDF's pages.
class ReadTool final : public BuiltInTool
{
    Q_DECLARE_TR_FUNCTIONS(ReadTool)

public:
    ReadTool();
    Result<Invocation> prepare(const QJsonObject &input) const override;
};

} // namespace systole
