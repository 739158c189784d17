#pragma once

#include "ui/textview/TextRows.h"
#include "ui/widgets/SearchBar.h"

namespace systole {

class TextView;

/// Finds a phrase in a terminal, a file or a log.
class TextFindBar : public SearchBar
{
    Q_OBJECT

public:
    explicit TextFindBar(TextView &view, QWidget *parent = nullptr);

protected:
    void startSearch(const QString &phrase, const std::stop_token &outdated) override;
    void showMatch(qsizetype index, const QString &phrase) override;
    void mark(const QString &phrase) override;

private:
    TextView &m_view;
    QList<TextExtent> m_found;
};

} // namespace systole
