#pragma once

#include "ui/review/DecisionDialog.h"

namespace systole {

class TextLabel;

/// Shows an MCP server's form, or the address that it wants the user to visit.
class ElicitationDialog : public DecisionDialog
{
    Q_OBJECT

public:
    ElicitationDialog(const QString &requestId, const ElicitationRequest &request,
                      const QString &sessionTitle, QWidget *parent);

protected:
    Answer approval() const override;

private:
    struct Control {
        QWidget *widget = nullptr;
        std::function<QStringList()> value;
        TextLabel *problem = nullptr;
    };

    void addAddress(QBoxLayout &layout) const;
    void addField(QBoxLayout &layout, const FormField &field);
    Control makeLine(const FormField &field) const;
    Control makeOptions(const FormField &field) const;
    void check();

    ElicitationRequest m_request;
    QList<Control> m_controls;
};

} // namespace systole
